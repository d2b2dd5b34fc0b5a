"""What each view shows. A page is a function from an Ask to a model, which is both rendered and served as JSON."""
