"""The deadline as a calendar's file, which mails carry."""

from datetime import UTC, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5


def calendar_file(campaign: str, deadline: datetime) -> bytes:
    """An event with an alarm a day before. The same deadline is always the same event."""
    from icalendar import Alarm, Calendar, Event  # slow to load

    moment, title = deadline.astimezone(UTC), f"Deadline: {campaign}"
    calendar, event, alarm = Calendar(), Event(), Alarm()
    for part, fields in (
        (calendar, {"prodid": "-//italianwars//EN", "version": "2.0"}),
        (event, {"uid": str(uuid5(NAMESPACE_URL, f"{title} {moment}")), "summary": title}),
        (event, {"dtstart": moment, "dtstamp": moment}),
        (alarm, {"action": "DISPLAY", "description": title, "trigger": timedelta(days=-1)}),
    ):
        for name, value in fields.items():
            part.add(name, value)
    event.add_component(alarm)
    calendar.add_component(event)
    return bytes(calendar.to_ical())
