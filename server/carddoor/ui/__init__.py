"""The two ways of showing a flow. Neither decides anything."""
