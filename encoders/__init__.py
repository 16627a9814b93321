"""From a constraint graph to CNF."""
