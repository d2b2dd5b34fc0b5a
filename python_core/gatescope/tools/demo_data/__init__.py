"""An invented team's month of agent sessions and evaluations, written as the real programs would write them."""
