"""Files of facts: a row for each entity and year, and a column for each fact."""
