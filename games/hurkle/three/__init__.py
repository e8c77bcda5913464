"""Three Hurkles: three beasts hide, and a guess tells only the distance to the nearest."""
