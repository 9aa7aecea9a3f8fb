"""Rules written as data: their formulas, their checks for mistakes, and their files."""
