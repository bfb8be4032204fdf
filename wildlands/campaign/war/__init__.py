"""The invasion, which is the run's clock, and the endings that stop it.

Start in `march`, the army's timetable, which is worked out from one clock and changes nothing. `invasion` moves that
clock and takes the towns. `endings` reads from the quests how near each way of winning is.

Two things here are called war: `run.war` is the designer's tuning, and `run.campaign.war` is how this run's has gone.
"""
