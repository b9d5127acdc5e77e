<?xml version="1.0" encoding="UTF-8"?>
<!-- Lets tests reach the fixture's server as an external HBase that demands a client certificate.
     StoreExtension sets jobfit.test.key. -->
<configuration>
  <property><name>hbase.client.netty.tls.enabled</name><value>true</value></property>
  <property><name>hbase.client.netty.tls.verify.server.hostname</name><value>false</value></property>
  <property><name>hbase.rpc.tls.keystore.location</name><value>${jobfit.test.key}</value></property>
  <property><name>hbase.rpc.tls.truststore.location</name><value>${jobfit.test.key}</value></property>
  <property><name>hbase.zookeeper.property.zookeeper.client.secure</name><value>true</value></property>
  <property>
    <name>hbase.zookeeper.property.zookeeper.clientCnxnSocket</name>
    <value>org.apache.zookeeper.ClientCnxnSocketNetty</value>
  </property>
  <property><name>hbase.zookeeper.property.zookeeper.ssl.keyStore.location</name><value>${jobfit.test.key}</value></property>
  <property><name>hbase.zookeeper.property.zookeeper.ssl.trustStore.location</name><value>${jobfit.test.key}</value></property>
</configuration>
