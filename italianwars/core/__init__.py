"""What every rule is made of: the board, the state, money, dice and the kinds of declaration."""
