buildscript {
    repositories {
        mavenCentral()
        google()
    }
    dependencies {
        classpath("com.android.tools.build:gradle:9.1.0")
    }
}

// The model and the tests' vectors come from the Python package, by the Makefile. -Pbundle=PATH takes your own.
for (target in listOf("assets", "vectors")) {
    tasks.register<Exec>(target) {
        val bundle = providers.gradleProperty("bundle").orNull
        commandLine(listOfNotNull("make", target, bundle?.let { "BUNDLE=$it" }))
    }
}
