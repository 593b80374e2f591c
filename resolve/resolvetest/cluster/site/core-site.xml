<?xml version="1.0"?>
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://localhost:14820</value></property>
  <property><name>ipc.client.connect.max.retries</name><value>2</value></property>
  <property><name>ipc.client.connect.retry.interval</name><value>500</value></property>
</configuration>
