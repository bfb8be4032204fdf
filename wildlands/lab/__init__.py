"""Tools that study the game from outside: the bot, balance reports, benchmarks, and parts of the manual."""
