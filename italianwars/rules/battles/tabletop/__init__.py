"""A battle's scenario for club night, drawn from the campaign and from named dice."""
