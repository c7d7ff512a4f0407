"""Assassination and spying (§11)."""
