"""Ships together: wings, carriers, timetables, intercepts and contacts."""
