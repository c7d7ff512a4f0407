"""The rules: a module for each subject, with its orders, events, steps and rulings."""
