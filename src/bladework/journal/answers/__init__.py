"""How a person answers: a choice, a roll, a typed line, a standing order, or as last round."""
