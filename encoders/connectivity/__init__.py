"""Connectivity: one group, no cycle, and which nodes are in a group."""
