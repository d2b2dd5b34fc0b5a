"""Loads plugins, identifies their code and contains their faults."""
