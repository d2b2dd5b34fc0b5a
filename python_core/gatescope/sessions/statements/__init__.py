"""What the last words of a turn state, in English or Chinese. Whether it is true is for the rules."""
