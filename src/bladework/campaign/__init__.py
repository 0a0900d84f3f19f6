"""What a GM keeps from one game to the next: parties and their wounds, monsters, evenings, and backups."""
