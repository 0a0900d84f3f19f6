"""Finding a side's best tactics, as a few rules that can be said in words."""
