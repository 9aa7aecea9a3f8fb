"""The parts of a stage that are the same under every ruleset."""
