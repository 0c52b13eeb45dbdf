"""Reading and writing CSV and workbooks. Knows nothing of Django."""
