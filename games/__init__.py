"""The games that come with Trapdoor, one folder each."""
