"""The geometry of charts and of the circuit. Templates turn it into SVG."""
