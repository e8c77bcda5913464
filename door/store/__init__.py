"""The database, and the rules that it enforces.

Each module is plain functions whose first argument is a `Transaction`. Times are milliseconds since
1970, and days are `date.toordinal()` numbers in the board's time zone.
"""
