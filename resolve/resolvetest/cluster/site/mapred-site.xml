<?xml version="1.0"?>
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property><name>yarn.app.mapreduce.am.env</name><value>HADOOP_MAPRED_HOME=@HADOOP_HOME@</value></property>
  <property><name>mapreduce.map.env</name><value>HADOOP_MAPRED_HOME=@HADOOP_HOME@</value></property>
  <property><name>mapreduce.reduce.env</name><value>HADOOP_MAPRED_HOME=@HADOOP_HOME@</value></property>

  <!-- No history server runs, and the port that stands for it is kept free. -->
  <property><name>mapreduce.jobhistory.address</name><value>localhost:14825</value></property>
  <property><name>mapreduce.jobhistory.webapp.address</name><value>localhost:14825</value></property>
  <property><name>mapreduce.shuffle.port</name><value>0</value></property>

  <!-- Small JVMs that start quickly. They verify classes as any other does. -->
  <property><name>yarn.app.mapreduce.am.command-opts</name><value>-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1</value></property>
  <property><name>mapreduce.map.java.opts</name><value>-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1</value></property>
  <property><name>mapreduce.reduce.java.opts</name><value>-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>8</value></property>

  <!-- Quick answers. -->
  <property><name>mapreduce.am.max-attempts</name><value>1</value></property>
  <property><name>mapreduce.map.maxattempts</name><value>1</value></property>
  <property><name>mapreduce.reduce.maxattempts</name><value>1</value></property>
  <property><name>mapreduce.client.submit.file.replication</name><value>1</value></property>
  <property><name>mapreduce.client.completion.pollinterval</name><value>200</value></property>
  <property><name>mapreduce.client.progressmonitor.pollinterval</name><value>200</value></property>
  <property><name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name><value>200</value></property>
  <property><name>yarn.app.mapreduce.client.job.max-retries</name><value>0</value></property>
</configuration>
