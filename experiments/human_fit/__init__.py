"""How well the reading measures predict what people do."""
