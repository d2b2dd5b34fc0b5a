"""Links sessions to the plan files that they worked on."""
