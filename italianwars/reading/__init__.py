"""Reading a whole Return, or gm.txt, by what the rules declare."""
