"""The browser's pages: play, the halls and replays."""
