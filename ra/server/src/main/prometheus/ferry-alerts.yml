# Alerts for Ferry. Copy this file, list it under rule_files, and fit the thresholds to your work.
# FerryDown expects the scrape job to be called ferry.
groups:
  - name: ferry
    rules:
      - alert: FerryDown
        expr: up{job="ferry"} == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: 'The broker at {{ $labels.instance }} gives no metrics.'
          description: It is not running, has stopped to protect its data, or refuses the scrape. Read its log.

      - alert: FerryRefusesProducers
        expr: ferry_health{verdict="failing"} == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: 'The broker at {{ $labels.instance }} refuses messages.'
          description: Its disk or its index is full. The console's overview says which, and lists the deepest queues.

      - alert: FerryDiskFillingUp
        expr: predict_linear(ferry_disk_free_bytes[1h], 4 * 3600) < 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'At this rate, the disk of {{ $labels.instance }} is full within four hours.'
          description: Drain or purge the largest queues, or add space.

      - alert: FerryIndexNearlyFull
        expr: ferry_index_used_bytes / ferry_index_limit_bytes > 0.8
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'The index of {{ $labels.instance }} is {{ $value | humanizePercentage }} full.'
          description: Drain or purge the deepest queues, or raise the heap and indexLimit.

      - alert: FerryMessagesWaiting
        expr: ferry_backlog_oldest_age_seconds{kind!="dead_letter_queue"} > 15 * 60
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'A message has waited {{ $value | humanizeDuration }} in {{ $labels.name }}.'
          description: Its page in the console says whether it is paused, or its consumers are missing, stuck or slow.

      - alert: FerryDeadLetters
        expr: ferry_backlog_messages{kind="dead_letter_queue"} > 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: 'Dead letters in {{ $labels.name }}: {{ $value | printf "%.0f" }}.'
          description: Read their exceptions in the console, mend the cause, and send them back.

      - alert: FerryDropsMessages
        expr: increase(ferry_backlog_dropped_total[10m]) > 0
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.name }} is full, and drops its oldest messages.'
          description: Add consumers, or raise the limit in its policy.

      - alert: FerryBeanPausedAfterFailures
        expr: ferry_bean_probing > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.bean }} keeps failing, and has paused.'
          description: Something that it needs is probably down. The console shows its last failure.

      - alert: FerryTransactionInDoubt
        expr: ferry_oldest_prepared_branch_age_seconds > 10 * 60
        labels:
          severity: warning
        annotations:
          summary: 'An XA branch at {{ $labels.instance }} has waited {{ $value | humanizeDuration }} for its manager.'
          description: Start that application server, with XA recovery on. Decide the branch by hand only if it is gone for good.

      - alert: FerryBridgeDown
        expr: ferry_bridge_up == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'The bridge {{ $labels.bridge }} cannot {{ $labels.direction }} {{ $labels.name }}.'
          description: Its messages wait, and it keeps trying. The console shows its last error.

      - alert: FerryNodeUnwell
        expr: ferry_node_well == 0 or ferry_node_lag_entries > 10000
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'Node {{ $labels.node }} does not do its share, as {{ $labels.instance }} sees it.'
          description: The cluster bears one failure fewer. See that node's log, or replace it.

      - alert: FerryNoLeader
        expr: max without (node) (ferry_node_leader) == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: 'The node at {{ $labels.instance }} knows of no leader.'
          description: If the others say so too, no client is served. Bring a majority of the nodes back.
