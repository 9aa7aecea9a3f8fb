"""The campaign as files for other programs: tables, the log and the web page."""
