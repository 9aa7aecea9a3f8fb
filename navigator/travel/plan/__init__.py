"""Plans journeys: route search, itineraries, and the chances of each ending."""
