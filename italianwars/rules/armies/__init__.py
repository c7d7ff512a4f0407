"""Rosters, generals, garrisons and sieges (§4.5.2.1, §6.3.6, §7.2, §7.6)."""
