"""What each analysis finds, in sentences, charts and tables, for pages, commands and the API."""
