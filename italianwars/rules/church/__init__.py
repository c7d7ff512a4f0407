"""Excommunication, and how it ends (§12)."""
