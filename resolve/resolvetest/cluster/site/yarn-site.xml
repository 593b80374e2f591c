<?xml version="1.0"?>
<configuration>
  <property><name>yarn.nodemanager.aux-services</name><value>mapreduce_shuffle</value></property>
  <property><name>yarn.resourcemanager.scheduler.class</name><value>org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler</value></property>

  <!-- Loopback only. -->
  <property><name>yarn.resourcemanager.hostname</name><value>localhost</value></property>
  <property><name>yarn.resourcemanager.scheduler.address</name><value>localhost:14821</value></property>
  <property><name>yarn.resourcemanager.resource-tracker.address</name><value>localhost:14822</value></property>
  <property><name>yarn.resourcemanager.address</name><value>localhost:14823</value></property>
  <property><name>yarn.resourcemanager.webapp.address</name><value>localhost:14824</value></property>
  <property><name>yarn.resourcemanager.admin.address</name><value>localhost:0</value></property>
  <property><name>yarn.nodemanager.hostname</name><value>localhost</value></property>
  <property><name>yarn.nodemanager.localizer.address</name><value>localhost:0</value></property>
  <property><name>yarn.nodemanager.webapp.address</name><value>localhost:0</value></property>

  <!-- Nothing may fail because of the machine that it runs on. -->
  <property><name>yarn.nodemanager.resource.memory-mb</name><value>16384</value></property>
  <property><name>yarn.nodemanager.pmem-check-enabled</name><value>false</value></property>
  <property><name>yarn.nodemanager.vmem-check-enabled</name><value>false</value></property>
  <property><name>yarn.nodemanager.container-monitor.enabled</name><value>false</value></property>
  <property><name>yarn.nodemanager.disk-health-checker.enable</name><value>false</value></property>
  <property><name>yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage</name><value>100</value></property>

  <!-- Quick answers. -->
  <property><name>yarn.resourcemanager.am.max-attempts</name><value>1</value></property>
  <property><name>yarn.resourcemanager.nodemanagers.heartbeat-interval-ms</name><value>200</value></property>
  <property><name>yarn.resourcemanager.connect.retry-interval.ms</name><value>500</value></property>
  <property><name>yarn.resourcemanager.connect.max-wait.ms</name><value>120000</value></property>
</configuration>
