package io.jobfit.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.util.Base64;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1UTCTime;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.V1TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/**
 * A self-signed certificate and its key, which the embedded servers and their clients all show, and
 * which is all that they trust. There is one for each process, because ZooKeeper's server keeps
 * what it trusts in a static field.
 */
final class ProcessCertificate {
  private static final String PEM = generate();

  private ProcessCertificate() {}

  /** Writes a file that serves as key store and trust store. The folder must be private. */
  static Path writeInto(Path folder) throws IOException {
    return Files.writeString(folder.resolve("key.pem"), PEM, US_ASCII);
  }

  /** A new key and its certificate, as PEM. */
  static String generate() {
    try {
      KeyPair keys = KeyPairGenerator.getInstance("EC").generateKeyPair();
      AlgorithmIdentifier algorithm =
          new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
      X500Name name = new X500Name("CN=jobfit");
      V1TBSCertificateGenerator fields = new V1TBSCertificateGenerator();
      fields.setSerialNumber(new ASN1Integer(1));
      fields.setIssuer(name);
      fields.setSubject(name);
      fields.setStartDate(new ASN1UTCTime("700101000000Z"));
      fields.setEndDate(new ASN1UTCTime("491231235959Z"));
      fields.setSignature(algorithm);
      fields.setSubjectPublicKeyInfo(
          SubjectPublicKeyInfo.getInstance(keys.getPublic().getEncoded()));
      TBSCertificate unsigned = fields.generateTBSCertificate();

      Signature signature = Signature.getInstance("SHA256withECDSA");
      signature.initSign(keys.getPrivate());
      signature.update(unsigned.getEncoded());
      DERSequence certificate =
          new DERSequence(
              new ASN1Encodable[] {unsigned, algorithm, new DERBitString(signature.sign())});
      return pem("PRIVATE KEY", keys.getPrivate().getEncoded())
          + pem("CERTIFICATE", certificate.getEncoded());
    } catch (GeneralSecurityException | IOException e) {
      throw new IllegalStateException("This JDK cannot make an EC key: " + e.getMessage(), e);
    }
  }

  private static String pem(String label, byte[] der) {
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(der), label);
  }
}
