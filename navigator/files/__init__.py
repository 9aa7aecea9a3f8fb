"""The campaign format, importers and exporters."""
