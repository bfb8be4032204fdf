"""What the bot should do next. `agenda` says what is wanted, and `planner` works back from it to a lead."""
