"""The baselines: each job as a competent Django developer would first write it."""
