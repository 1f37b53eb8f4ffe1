"""The errors that an agent's tools returned: their categories, chains and remedies."""
