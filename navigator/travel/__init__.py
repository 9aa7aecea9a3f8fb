"""The ruleset protocol, plans, route search, journeys and flights. It is handed its rulesets."""
