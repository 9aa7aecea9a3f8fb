"""The calendar, and the things that begin and end on a date."""
