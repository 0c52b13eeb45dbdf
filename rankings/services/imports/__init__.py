"""Loading entities and reviews from files.

A file is read and compared with what is stored, which gives a plan and changes nothing. The plan
is then shown as a preview, or applied in one transaction.
"""
