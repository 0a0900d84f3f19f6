"""What a player with a seat is asked, and may answer. Nothing here gives away what the GM keeps secret."""
