# Teams and aliases for the sample:
#   jobfit cost --by team --teams conf/teams.yaml --from test-resources/history
# A run belongs to the first team that names its job, or else its user, or else its queue.
teams:
  analytics:
    users: [maria]
    queues: [root.analytics]
  platform:
    users: [ops]
    queues: [etl]
    jobs: ["page-index*"]
aliases:
  sessionize: Visitor sessions
  mask-visitors: Privacy masking
