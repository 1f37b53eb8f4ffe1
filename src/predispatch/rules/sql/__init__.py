"""Rules on the tables that SQL makes."""

from predispatch.rules.sql import sql_query, sql_table

RULES = (sql_table.RULE, sql_query.RULE)
