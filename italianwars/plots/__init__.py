"""Pictures of a campaign: the map, and charts over time."""
