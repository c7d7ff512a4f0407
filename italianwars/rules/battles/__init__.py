"""Battles: who is on the table, the result and the losses (§7.3, §20)."""
