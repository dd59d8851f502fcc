# Prometheus alert rules, for a scrape job named carddoor. List this file under rule_files.

groups:
  - name: carddoor
    rules:
      - alert: CardDoorDown
        expr: up{job="carddoor"} == 0 or (up{job="carddoor"} unless carddoor_workers)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is not answering"

      - alert: CardDoorDatabaseTrouble
        expr: carddoor_trouble > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }}: {{ $labels.kind }}. The server's log says why"

      - alert: CardDoorSlowKeys
        expr: histogram_quantile(0.99, rate(carddoor_key_seconds_bucket[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "One key in a hundred waits over 100 ms on {{ $labels.instance }}"

      - alert: CardDoorOverloaded
        expr: histogram_quantile(0.9, rate(carddoor_event_loop_lag_seconds_bucket[5m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} needs more workers or a faster core"

      - alert: CardDoorNearlyFull
        expr: sum without (transport) (carddoor_board_callers) > 0.9 * carddoor_max_nodes
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 90% of the nodes are taken"

      - alert: CardDoorPasswordGuessing
        expr: rate(carddoor_refusals_total{reason="wrong_password"}[10m]) > 0.5
        for: 10m
        labels: {severity: info}
        annotations:
          summary: "Over 30 wrong passwords a minute on {{ $labels.instance }}"
