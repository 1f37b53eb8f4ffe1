"""Rules on the names in a packet's prose."""

from predispatch.rules.names import constant_value, name_exists, name_is_new, name_line, name_member, name_signature

RULES = (name_exists.RULE, name_member.RULE, name_line.RULE, name_is_new.RULE, name_signature.RULE, constant_value.RULE)
