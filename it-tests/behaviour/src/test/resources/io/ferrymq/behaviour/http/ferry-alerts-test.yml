# For "promtool test rules". In each case the instance bad must raise the alert, in time, and the instance good must not.
rule_files:
  - ferry-alerts.yml
evaluation_interval: 1m

tests:
  - name: a broker that stays down, and one that restarts
    interval: 1m
    input_series:
      - { series: 'up{job="ferry", instance="bad"}', values: 1 0 0 0 }
      - { series: 'up{job="ferry", instance="good"}', values: 1 1 0 1 }
      - { series: 'up{job="other", instance="good"}', values: 0 0 0 0 }
    alert_rule_test:
      - alertname: FerryDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: { job: ferry, instance: bad, severity: critical }
            exp_annotations:
              summary: The broker at bad gives no metrics.
              description: It is not running, has stopped to protect its data, or refuses the scrape. Read its log.

  - name: a failing broker, and one with a warning
    interval: 1m
    input_series:
      - { series: 'ferry_health{verdict="failing", instance="bad"}', values: 0 1 1 }
      - { series: 'ferry_health{verdict="failing", instance="good"}', values: 0 0 0 }
      - { series: 'ferry_health{verdict="warning", instance="good"}', values: 1 1 1 }
    alert_rule_test:
      - alertname: FerryRefusesProducers
        eval_time: 2m
        exp_alerts:
          - exp_labels: { verdict: failing, instance: bad, severity: critical }
            exp_annotations:
              summary: The broker at bad refuses messages.
              description: Its disk or its index is full. The console's overview says which, and lists the deepest queues.

  - name: a disk that lasts three hours, and one that lasts ten
    interval: 1m
    input_series:
      - { series: 'ferry_disk_free_bytes{instance="bad"}', values: 2400-10x60 }
      - { series: 'ferry_disk_free_bytes{instance="good"}', values: 6600-10x60 }
    alert_rule_test:
      - alertname: FerryDiskFillingUp
        eval_time: 1h
        exp_alerts:
          - exp_labels: { instance: bad, severity: warning }
            exp_annotations:
              summary: At this rate, the disk of bad is full within four hours.
              description: Drain or purge the largest queues, or add space.

  - name: an index at 90 percent, and one at 70
    interval: 1m
    input_series:
      - { series: 'ferry_index_used_bytes{instance="bad"}', values: 90x6 }
      - { series: 'ferry_index_limit_bytes{instance="bad"}', values: 100x6 }
      - { series: 'ferry_index_used_bytes{instance="good"}', values: 70x6 }
      - { series: 'ferry_index_limit_bytes{instance="good"}', values: 100x6 }
    alert_rule_test:
      - alertname: FerryIndexNearlyFull
        eval_time: 5m
        exp_alerts:
          - exp_labels: { instance: bad, severity: warning }
            exp_annotations:
              summary: The index of bad is 90% full.
              description: Drain or purge the deepest queues, or raise the heap and indexLimit.

  - name: a queue that stands still, one that moves, and old dead letters
    interval: 1m
    input_series:
      - { series: 'ferry_backlog_oldest_age_seconds{kind="queue", name="orders", instance="bad"}', values: 0+60x25 }
      - { series: 'ferry_backlog_oldest_age_seconds{kind="queue", name="orders", instance="good"}', values: 600x25 }
      - { series: 'ferry_backlog_oldest_age_seconds{kind="dead_letter_queue", name="DLQ.orders", instance="good"}', values: 0+60x25 }
    alert_rule_test:
      - alertname: FerryMessagesWaiting
        eval_time: 20m
      - alertname: FerryMessagesWaiting
        eval_time: 21m
        exp_alerts:
          - exp_labels: { kind: queue, name: orders, instance: bad, severity: warning }
            exp_annotations:
              summary: A message has waited 21m 0s in orders.
              description: Its page in the console says whether it is paused, or its consumers are missing, stuck or slow.

  - name: dead letters until they are sent back
    interval: 1m
    input_series:
      - { series: 'ferry_backlog_messages{kind="dead_letter_queue", name="DLQ.orders", instance="bad"}', values: 0 3 3 0 }
      - { series: 'ferry_backlog_messages{kind="queue", name="orders", instance="good"}', values: 9 9 9 9 }
    alert_rule_test:
      - alertname: FerryDeadLetters
        eval_time: 2m
        exp_alerts:
          - exp_labels: { kind: dead_letter_queue, name: DLQ.orders, instance: bad, severity: warning }
            exp_annotations:
              summary: 'Dead letters in DLQ.orders: 3.'
              description: Read their exceptions in the console, mend the cause, and send them back.
      - alertname: FerryDeadLetters
        eval_time: 3m

  - name: drops just now, and drops long ago
    interval: 1m
    input_series:
      - { series: 'ferry_backlog_dropped_total{name="prices", instance="bad"}', values: 0x14 5 }
      - { series: 'ferry_backlog_dropped_total{name="prices", instance="good"}', values: 0 5x14 }
    alert_rule_test:
      - alertname: FerryDropsMessages
        eval_time: 15m
        exp_alerts:
          - exp_labels: { name: prices, instance: bad, severity: warning }
            exp_annotations:
              summary: prices is full, and drops its oldest messages.
              description: Add consumers, or raise the limit in its policy.

  - name: a long outage, and a short one
    interval: 1m
    input_series:
      - { series: 'ferry_bean_probing{bean="OrderBean", instance="bad"}', values: 1x5 }
      - { series: 'ferry_bean_probing{bean="OrderBean", instance="good"}', values: 0 0 0 1 1 1 }
    alert_rule_test:
      - alertname: FerryBeanPausedAfterFailures
        eval_time: 5m
        exp_alerts:
          - exp_labels: { bean: OrderBean, instance: bad, severity: warning }
            exp_annotations:
              summary: OrderBean keeps failing, and has paused.
              description: Something that it needs is probably down. The console shows its last failure.

  - name: a forgotten branch, and a stream of short ones
    interval: 1m
    input_series:
      - { series: 'ferry_oldest_prepared_branch_age_seconds{instance="bad"}', values: 0+60x11 }
      - { series: 'ferry_oldest_prepared_branch_age_seconds{instance="good"}', values: 0.02x11 }
    alert_rule_test:
      - alertname: FerryTransactionInDoubt
        eval_time: 11m
        exp_alerts:
          - exp_labels: { instance: bad, severity: warning }
            exp_annotations:
              summary: An XA branch at bad has waited 11m 0s for its manager.
              description: Start that application server, with XA recovery on. Decide the branch by hand only if it is gone for good.

  - name: a bridge that stays down, and one that reconnects
    interval: 1m
    input_series:
      - { series: 'ferry_bridge_up{bridge="hq", direction="push", kind="queue", name="orders", instance="bad"}', values: 1 0x6 }
      - { series: 'ferry_bridge_up{bridge="hq", direction="push", kind="queue", name="orders", instance="good"}', values: 1 0 0 1 0 0 0 }
    alert_rule_test:
      - alertname: FerryBridgeDown
        eval_time: 6m
        exp_alerts:
          - exp_labels: { bridge: hq, direction: push, kind: queue, name: orders, instance: bad, severity: warning }
            exp_annotations:
              summary: The bridge hq cannot push orders.
              description: Its messages wait, and it keeps trying. The console shows its last error.

  - name: a node that is cut off, while another sees only an election
    interval: 1m
    input_series:
      - { series: 'ferry_node_leader{node="a", instance="bad"}', values: 1 0x6 }
      - { series: 'ferry_node_leader{node="b", instance="bad"}', values: 0x7 }
      - { series: 'ferry_node_well{node="a", instance="bad"}', values: 1 0x6 }
      - { series: 'ferry_node_leader{node="a", instance="good"}', values: 1 0x6 }
      - { series: 'ferry_node_leader{node="b", instance="good"}', values: 0 0 1x5 }
      - { series: 'ferry_node_well{node="b", instance="good"}', values: 1 0 1x5 }
      - { series: 'ferry_node_lag_entries{node="b", instance="good"}', values: 3x7 }
    alert_rule_test:
      - alertname: FerryNodeUnwell
        eval_time: 6m
        exp_alerts:
          - exp_labels: { node: a, instance: bad, severity: warning }
            exp_annotations:
              summary: Node a does not do its share, as bad sees it.
              description: The cluster bears one failure fewer. See that node's log, or replace it.
      - alertname: FerryNoLeader
        eval_time: 6m
        exp_alerts:
          - exp_labels: { instance: bad, severity: critical }
            exp_annotations:
              summary: The node at bad knows of no leader.
              description: If the others say so too, no client is served. Bring a majority of the nodes back.
