"""The units of the run's clock, which counts seconds from the midnight before the first day."""

HOUR = 3600
DAY = 24 * HOUR
