"""The tool catalog. DSH, MCP, the command line and the viewer all call these functions."""
