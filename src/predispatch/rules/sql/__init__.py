"""Rules on the tables that SQL migrations make."""

from predispatch.rules.sql import sql_table

RULES = (sql_table.RULE,)
